"""What every report is written with: Markdown, CSV cells, figures and terminal text."""
