"""The half of live play that looks at pixels. Start at `lookout.Lookout`."""
