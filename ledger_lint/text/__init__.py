"""What every layer needs to know about text: its bytes, its words, its markup and how to show it."""
