--!strict
--- Makes several writes happen together, or not at all.

local Transaction = {}

export type Transaction = {
	--- Run in reverse if it fails.
	undo: { () -> () },
	--- Run once it, and any around it, has succeeded.
	after: { () -> () },
}

--- The one that is open. None is open across a yield, so no save sees half of one.
Transaction.current = nil :: Transaction?

--- Calls `work`, and returns why it failed, with a traceback. A yield is a failure, and ends the work.
function Transaction.attempt(work: () -> ...any): string?
	local thread = coroutine.create(work)
	local succeeded, raised = coroutine.resume(thread)
	if not succeeded then
		return debug.traceback(thread, tostring(raised))
	elseif coroutine.status(thread) ~= "dead" then
		local fault = debug.traceback(thread, "it yielded; do the waiting before or after it")
		task.cancel(thread)
		return fault
	end
	return nil
end

--- As `attempt`, and a failure undoes every write that `work` made.
function Transaction.run(work: () -> ...any): string?
	local outer = Transaction.current
	local inner: Transaction = { undo = {}, after = {} }
	Transaction.current = inner
	local fault = Transaction.attempt(work)
	if fault then
		-- Undoing is writing too, and what it records is dropped with the rest.
		for index = #inner.undo, 1, -1 do
			inner.undo[index]()
		end
	elseif outer then
		table.move(inner.undo, 1, #inner.undo, #outer.undo + 1, outer.undo)
		table.move(inner.after, 1, #inner.after, #outer.after + 1, outer.after)
	end
	Transaction.current = outer
	if fault == nil and outer == nil then
		for _, notify in inner.after do
			notify()
		end
	end
	return fault
end

return Transaction
