"""Works out how a student's function is called and read: parameters, pegs and answers."""
