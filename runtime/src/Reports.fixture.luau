--!nocheck
--- Collects the errors that the patterns report, which would otherwise fail the test.

local Threads = require(script.Parent.Threads)

return function(test)
	local original, reports = Threads.report, {}
	Threads.report = function(traceback)
		table.insert(reports, traceback)
	end
	local succeeded, raised = pcall(test, reports)
	Threads.report = original
	assert(succeeded, raised)
end
