(() => {
  const [endnotes, panel, toggle] = ["el-evidence", "el-panel", "el-switch"].map(id => document.getElementById(id));
  const links = [...document.querySelectorAll("sup.el-ref a")];
  const marks = [...document.querySelectorAll("mark.el-claim")];
  let current = -1;

  const usesPanel = () => endnotes.dataset.view === "panel";

  function light(words) {
    for (const mark of marks) mark.classList.toggle("el-current", mark.dataset.claim === words);
  }

  function show(index) {
    current = (index + links.length) % links.length;
    const link = links[current];
    const card = document.getElementById(link.getAttribute("href").slice(1)).cloneNode(true);
    card.removeAttribute("id");
    panel.querySelector(".el-shown").replaceChildren(card);
    panel.querySelector("[role=status]").textContent = `${current + 1} of ${links.length}`;
    panel.hidden = false;
    panel.scrollTop = 0;
    document.documentElement.classList.add("el-has-panel");
    light(link.dataset.words);
    if (!panel.contains(document.activeElement)) panel.focus({preventScroll: true});
    bringIntoView(link);
  }

  // On a phone the panel covers the lower half of the screen.
  function bringIntoView(link) {
    const free = panel.getBoundingClientRect().top || innerHeight;
    const {top, bottom} = link.getBoundingClientRect();
    if (top < 0 || bottom > free) scrollBy({top: top - free * 0.6, behavior: "instant"});
  }

  function close() {
    if (panel.hidden) return;
    panel.hidden = true;
    document.documentElement.classList.remove("el-has-panel");
    light(null);
    links[current].focus();
  }

  function setView(view) {
    close();
    endnotes.dataset.view = view;
    toggle.textContent = usesPanel() ? "Evidence as endnotes" : "Evidence in a panel";
  }

  links.forEach((link, index) => link.addEventListener("click", event => {
    if (!usesPanel()) return;
    event.preventDefault();
    show(index);
  }));
  for (const mark of marks) mark.addEventListener("click", () => {
    const isReading = mark.closest("a") || !getSelection().isCollapsed;
    if (usesPanel() && !isReading) show(links.findIndex(link => link.dataset.words === mark.dataset.claim));
  });
  for (const button of panel.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => show(current + Number(button.dataset.step)));
  }
  panel.querySelector("[data-close]").addEventListener("click", close);
  toggle.addEventListener("click", () => setView(usesPanel() ? "endnotes" : "panel"));
  document.addEventListener("keydown", event => {
    const isTyping = event.target.closest("input, textarea, select, [contenteditable]");
    if (panel.hidden || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    // Up and down scroll a card that is too long for the panel.
    const vertical = panel.scrollHeight > panel.clientHeight ? {} : {ArrowUp: -1, ArrowDown: 1};
    const step = {ArrowLeft: -1, ArrowRight: 1, ...vertical}[event.key];
    if (step) show(current + step);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });

  setView(endnotes.dataset.layout);
  toggle.hidden = false;
})();
