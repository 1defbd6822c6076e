"""Well-known conferences and journals that are mostly cited by an acronym."""

CONFERENCES = {
    "AAAI": "AAAI Conference on Artificial Intelligence",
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
    "SIGIR": "Conference on Research and Development in Information Retrieval",
    "SODA": "Symposium on Discrete Algorithms",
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

SERIES = (
    r"lecture notes in|lect\.? notes|\blncs\b|\blnai\b|\bpmlr\b|\blipics\b|\bceur\b|\bseries (?:on|in)\b"
    r"|proceedings of machine learning research|workshop and conference proceedings|leibniz international"
    r"|communications in computer and information|advances in intelligent systems|conference series"
    r"|proceedings of (?:the )?spie|spie proceedings|\bprocedia\b|\bsigplan notices|\bifip advances"
    r"|frontiers in artificial intelligence and applications|proceedings of the acm on"
    r"|transactions on graphics|vldb endowment|\bacm sig\w+ .*(?:review|record|news|notes|forum)"
    r"|computer graphics forum"
)
"""Series and journals that print the papers of conferences with other names."""
