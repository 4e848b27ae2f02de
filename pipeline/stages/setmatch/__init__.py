"""The stages that train and run SetMatch."""
