"""What any program needs: arguments, files, progress, tables, arrays and counting."""
