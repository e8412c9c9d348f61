"""The printable kit: one drawing serves the PDF, the camera and the simulator."""
