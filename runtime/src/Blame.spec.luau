--!strict
return function()
	local Maid = require(script.Parent.Maid)
	local Signal = require(script.Parent.Signal)
	local Spring = require(script.Parent.Spring)

	local WRONG: any = "wrong"

	-- Each misuses a module on its first line.
	local misuses: { [string]: () -> () } = {
		["a signal's handler"] = function()
			Signal.new():Connect(WRONG)
		end,
		["a maid's task"] = function()
			Maid.new():GiveTask(WRONG)
		end,
		["a spring's speed"] = function()
			Spring.new(1).Speed = WRONG
		end,
		["a spring's impulse"] = function()
			Spring.new(1):Impulse(WRONG)
		end,
		["a CFrame spring's speed"] = function()
			Spring.cframe(CFrame.identity).Speed = WRONG
		end,
	}

	for what, misuse in misuses do
		it(`names the line that gave {what}, though the check is inlined`, function()
			local defined: number = debug.info(misuse, "l")
			expect(misuse).to.throw(`Blame.spec.luau:{defined + 1}: `)
		end)
	end
end
