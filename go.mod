module github.com/motionyard/motionyard

go 1.26.0

require (
	github.com/alecthomas/kong v1.17.0
	golang.org/x/image v0.48.0
)

require (
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)
