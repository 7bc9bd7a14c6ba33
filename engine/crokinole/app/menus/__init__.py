"""This package has every menu. A menu is a page of rows on a panel beside the board."""
