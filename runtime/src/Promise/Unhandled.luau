--!strict
--- Reports rejections that nothing has handled by the next frame.

type Rejected = {
	_values: { any },
	_valuesLength: number,
	_unhandledRejection: boolean,
}

type Listener = { callback: (promise: any, ...any) -> ...any }

local Unhandled = {}

local listeners: { Listener } = {}

local function report(promise: Rejected, traceback: string)
	if not promise._unhandledRejection then
		return
	end
	for _, listener in table.clone(listeners) do
		task.spawn(listener.callback, promise, table.unpack(promise._values, 1, promise._valuesLength))
	end
	warn(`Unhandled Promise rejection:\n\n{promise._values[1]}\n\n{traceback}`)
end

function Unhandled.watch(promise: Rejected)
	task.delay(0, report, promise, debug.traceback("Rejected at:", 3))
end

function Unhandled.listen(callback: (promise: any, ...any) -> ...any): () -> ()
	local listener = { callback = callback }
	table.insert(listeners, listener)
	return function()
		local index = table.find(listeners, listener)
		if index then
			table.remove(listeners, index)
		end
	end
end

return Unhandled
