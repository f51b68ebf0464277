"""The tabs at the window's centre, one package each."""
