"""From a recorded problem to neutral document nodes: question, solution and feedback."""
