"""What two or more subjects share. Import from the modules: nothing is gathered here."""
