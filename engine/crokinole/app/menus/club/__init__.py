"""This package has the pages of club nights, leagues and the season."""
