"""What runs in the worker process, and only there: every module here may import PDFium."""
