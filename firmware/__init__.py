"""The program: command line, main loop, journal, screens, printable kit and simulator."""
