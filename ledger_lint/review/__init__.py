"""The review of what the sources say: its protocol, its verdict and its log. No model is called."""
