"""Well-known conferences and journals, for reading references and for comparing them."""

CONFERENCES = {
    "AAAI": "AAAI Conference on Artificial Intelligence",
    "AACL": "Asia-Pacific Chapter of the Association for Computational Linguistics",
    "ACL": "Meeting of the Association for Computational Linguistics",
    "AISTATS": "International Conference on Artificial Intelligence and Statistics",
    "BMVC": "British Machine Vision Conference",
    "CHI": "Conference on Human Factors in Computing Systems",
    "CIKM": "Conference on Information and Knowledge Management",
    "COLING": "International Conference on Computational Linguistics",
    "COLM": "Conference on Language Modeling",
    "COLT": "Conference on Learning Theory",
    "CoRL": "Conference on Robot Learning",
    "CVPR": "Conference on Computer Vision and Pattern Recognition",
    "EACL": "European Chapter of the Association for Computational Linguistics",
    "ECAI": "European Conference on Artificial Intelligence",
    "ECCV": "European Conference on Computer Vision",
    "EMNLP": "Conference on Empirical Methods in Natural Language Processing",
    "FOCS": "Symposium on Foundations of Computer Science",
    "ICASSP": "International Conference on Acoustics, Speech and Signal Processing",
    "ICCV": "International Conference on Computer Vision",
    "ICDM": "International Conference on Data Mining",
    "ICLR": "International Conference on Learning Representations",
    "ICML": "International Conference on Machine Learning",
    "ICRA": "International Conference on Robotics and Automation",
    "ICSE": "International Conference on Software Engineering",
    "IJCAI": "International Joint Conference on Artificial Intelligence",
    "IROS": "International Conference on Intelligent Robots and Systems",
    "KDD SIGKDD": "Knowledge Discovery and Data Mining",
    "MICCAI": "Medical Image Computing and Computer-Assisted Intervention",
    "NAACL": "North American Chapter of the Association for Computational Linguistics",
    "NeurIPS NIPS": "Neural Information Processing Systems",
    "NSDI": "Symposium on Networked Systems Design and Implementation",
    "OSDI": "Symposium on Operating Systems Design and Implementation",
    "PLDI": "Conference on Programming Language Design and Implementation",
    "POPL": "Symposium on Principles of Programming Languages",
    "SIGIR": "Conference on Research and Development in Information Retrieval",
    "SODA": "Symposium on Discrete Algorithms",
    "SOSP": "Symposium on Operating Systems Principles",
    "STOC": "Symposium on Theory of Computing",
    "UAI": "Conference on Uncertainty in Artificial Intelligence",
    "WACV": "Winter Conference on Applications of Computer Vision",
    "WSDM": "Web Search and Data Mining",
    "WWW TheWebConf": "The Web Conference | World Wide Web Conference | Conference on World Wide Web",
}
"""By their acronyms, with spaces between them. A bar parts several names."""

JOURNALS = {
    "BMJ": "British Medical Journal",
    "JACS": "Journal of the American Chemical Society",
    "JAMA": "Journal of the American Medical Association",
    "JMLR": "Journal of Machine Learning Research",
    "MNRAS": "Monthly Notices of the Royal Astronomical Society",
    "NEJM": "New England Journal of Medicine",
    "PNAS": "Proceedings of the National Academy of Sciences",
    "PRL": "Physical Review Letters",
    "TACL": "Transactions of the Association for Computational Linguistics",
    "TMLR": "Transactions on Machine Learning Research",
    "TPAMI PAMI": "Transactions on Pattern Analysis and Machine Intelligence",
}

WITH_DOIS = {
    **dict.fromkeys("CHI CIKM CVPR ECCV FOCS ICASSP ICCV ICDM ICRA ICSE IROS MICCAI PLDI POPL".split(), 2000),
    **dict.fromkeys(("KDD SIGKDD", "SIGIR", "SOSP", "STOC", "WACV", "WSDM", "WWW TheWebConf"), 2000),
    **dict.fromkeys("AAAI ACL EMNLP IJCAI NAACL SODA".split(), 2018),
    **dict.fromkeys(JOURNALS.keys() - {"JMLR", "TMLR"}, 0),
}
"""The venues whose papers are all in Crossref, each with a year from which that is safe to assume."""

SHORT_JOURNAL_NAMES = ("Science", "Scientific Reports", "eLife")
JOURNAL_FAMILIES = "Nature Lancet JAMA PLoS PLOS Cell Frontiers Communications".split()
"""Each is a journal, or starts the names of several, as in "Nature Methods"."""

SERIES = r"""(?ix)
      lecture\ notes\ in | lect\.?\ notes | \blncs\b | \blnai\b
    | proceedings\ of\ machine\ learning\ research | \bpmlr\b | workshop\ and\ conference\ proceedings
    | leibniz\ international | \blipics\b
    | \bceur\b | \bprocedia\b | \bifip\ advances
    | \bseries\ (?:on|in)\b | conference\ series
    | communications\ in\ computer\ and\ information
    | advances\ in\ intelligent\ systems
    | frontiers\ in\ artificial\ intelligence\ and\ applications
    | proceedings\ of\ (?:the\ )?spie | spie\ proceedings
    | proceedings\ of\ the\ acm\ on | vldb\ endowment
    | transactions\ on\ graphics | computer\ graphics\ forum
    | \bsigplan\ notices
    | \bacm\ sig\w+\ .*(?:review|record|news|notes|forum)   # ACM SIGOPS Operating Systems Review
"""
"""Series and journals that print the papers of conferences with other names."""
