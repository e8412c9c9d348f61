"""Reading one of our printed kits, whose art and pieces are known from the drawing that made the PDF."""
