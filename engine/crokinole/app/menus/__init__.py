"""Every menu: pages of rows on a panel beside the board."""
