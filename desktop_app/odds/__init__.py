"""The chances of a fight, and advice that is built on them."""
