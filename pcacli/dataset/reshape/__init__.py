"""Sheets made from other sheets: turned, unfolded or pivoted, so that rows are samples and columns indicators."""
