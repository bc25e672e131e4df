"""The three SVMs as one SMO. smo.py holds the mathematics, story.py its steps, and fast/ the short cuts."""
