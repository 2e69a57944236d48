"""Players as every service knows them: their ids, tokens and news, and refusals about chips."""
