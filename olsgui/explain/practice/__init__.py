"""The steps with blanks in them, the marking of what fills those, and problems to practise on."""
