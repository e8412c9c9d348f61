"""What a lesson leaves, and every later game needs: the `.taught` file, its pieces and its marker cards."""
