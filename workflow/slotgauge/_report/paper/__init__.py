"""What goes into other documents: LaTeX tables for a paper, and a data set's card."""
