"""This package has the pages of Variants that show galleries, and install from them."""
