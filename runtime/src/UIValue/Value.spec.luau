--!nocheck

local Value = require(script.Parent.Value)

local function heard(value)
	local values = {}
	value:observe(function(latest)
		table.insert(values, latest)
	end)
	return values
end

return function()
	it("tells observers at once, and of each real change", function()
		local count = Value.new(1)
		local values = heard(count)
		count:set(1)
		count:set(2)
		expect(values).to.deepEqual({ 1, 2 })
	end)

	it("patches into a fresh table, one level deep", function()
		local before = { page = 1, card = { name = "Ace", rare = true }, hint = "Pick one" }
		local hand = Value.new(before)
		hand:patch({ card = { name = "King" }, hint = Value.None, open = false })
		expect(hand:get()).to.deepEqual({ page = 1, card = { name = "King" }, open = false })
		expect(before.hint).to.equal("Pick one")
	end)

	it("ignores a patch that changes nothing", function()
		local hand = Value.new({ page = 1 })
		local values = heard(hand)
		hand:patch({ page = 1, absent = Value.None })
		expect(#values).to.equal(1)
	end)

	it("refuses a change in place, however deep and however the table came", function()
		local inner, patched = {}, {}
		local hand = Value.new({})
		hand:set(table.freeze({ cards = { inner } }))
		hand:patch({ more = patched })
		for _, held in { hand:get(), hand:get().cards, inner, patched } do
			expect(function()
				table.insert(held, 1)
			end).to.throw("readonly")
		end
	end)

	it("holds cycles and other UIValues", function()
		local health = Value.new(1)
		local row = { health = health }
		row.itself = row
		Value.new(row):get().health:set(2)
		expect(health:get()).to.equal(2)
	end)

	it("refuses objects and a stored None at the caller's line, and freezes nothing then", function()
		local hand, given = Value.new({}), { object = setmetatable({}, {}) }
		for cause, misuse in
			{
				["plain data"] = function()
					hand:set(given)
				end,
				["cannot be stored"] = function()
					hand:patch({ card = { name = Value.None } })
				end,
				["use set"] = function()
					Value.new(1):patch({})
				end,
			}
		do
			expect(misuse).to.throw(cause)
			expect(misuse).to.throw("Value.spec")
		end
		expect(table.isfrozen(given)).to.equal(false)
		expect(hand:get()).to.deepEqual({})
	end)
end
