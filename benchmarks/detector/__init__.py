"""Training the detector of `vision.pieces.detector`, on nothing but pictures that are generated here."""
