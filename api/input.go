package api

// addInput adds the routes that send keys to a watched pane.
func (*Server) addInput() {}
