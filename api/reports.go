package api

// addReports adds the route that takes an agent's hooks.
func (*Server) addReports() {}
