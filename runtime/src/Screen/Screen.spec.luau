--!nocheck

local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local React = require(ReplicatedStorage.Vendor.React)
local Screen = require(script.Parent)
local UIValue = require(script.Parent.Parent.UIValue)
local withReports = require(script.Parent.Parent["Reports.fixture"])

--- Mounts a label whose text is what `useText` returns, and counts its renders.
local function show(name, useText)
	local shown = { renders = 0 }
	shown.unmount = Screen.mount(name, function()
		shown.renders += 1
		return React.createElement("TextLabel", { Text = useText() })
	end, {})
	function shown.text(seconds)
		task.wait(seconds or 0.1)
		local label = Players.LocalPlayer.PlayerGui[name]:FindFirstChildOfClass("TextLabel")
		return label and label.Text
	end
	return shown
end

return function()
	local function onClient(name, test)
		it(name, function(context)
			context.world.join().run(test)
		end)
	end

	onClient("renders again for `use`, even when the change comes before the first frame", function()
		local word = UIValue.new("one")
		local shown = show("Words", function()
			local text = UIValue.use(word)
			if text == "one" then
				task.spawn(word.set, word, "two")
			end
			return text
		end)
		expect(shown.text()).to.equal("two")
		word:set("three")
		expect(shown.text()).to.equal("three")
	end)

	onClient("updates a binding without rendering, and lets go when unmounted", function()
		local word = UIValue.new("one")
		local shown = show("Words", function()
			return UIValue.useBinding(word)
		end)
		shown.text()
		word:set("two")
		expect(shown.text()).to.equal("two")
		shown.unmount()
		shown.unmount()
		word:set("three")
		expect(Players.LocalPlayer.PlayerGui:FindFirstChild("Words")).to.equal(nil)
		expect(shown.renders).to.equal(1)
	end)

	onClient("springs to the exact value, and then stops", function()
		local count, updates = UIValue.new(0), 0
		local shown = show("Count", function()
			return UIValue.useSpring(count):map(function(value)
				updates += 1
				return tostring(value)
			end)
		end)
		shown.text()
		count:set(1e9)
		local midway = tonumber(shown.text())
		expect(midway > 0 and midway < 1e9).to.equal(true)
		expect(shown.text(2)).to.equal("1000000000")
		local atRest = updates
		task.wait(1)
		expect(updates).to.equal(atRest)
		expect(shown.renders).to.equal(1)
	end)

	onClient("takes down only the screen that throws, and names it", function()
		withReports(function(reports)
			local word = UIValue.new("fine")
			local fragile = show("Fragile", function()
				return if UIValue.use(word) == "fine" then "fine" else error("no such word")
			end)
			local sturdy = show("Sturdy", function()
				return UIValue.use(word)
			end)
			fragile.text()
			word:set("other")
			expect(fragile.text()).to.equal(nil)
			expect(sturdy.text()).to.equal("other")
			expect(#reports).to.equal(1)
			expect(string.match(reports[1], "^the screen Fragile failed: no such word\n[^\n]*Screen.spec")).to.be.ok()
		end)
	end)

	onClient("refuses a second screen of one name", function()
		show("Twin", os.date)
		expect(function()
			show("Twin", os.date)
		end).to.throw("already mounted")
	end)

	it("lends a menu to the gamepad, and takes it back on B", function(context)
		local client = context.world.join()
		client.press(Enum.KeyCode.ButtonA)
		client.run(function()
			local isOpen = UIValue.new(true)
			Screen.mount("Menu", function()
				local focus = Screen.useFocus(UIValue.use(isOpen), function()
					isOpen:set(false)
				end)
				return React.createElement("TextButton", { ref = focus, Text = "First" })
			end, {})
		end)
		local function selected()
			task.wait(0.1)
			local object = game:GetService("GuiService").SelectedObject
			return object and object.Text
		end
		expect(client.run(selected)).to.equal("First")
		client.press(Enum.KeyCode.ButtonB)
		expect(client.run(selected)).to.equal(nil)
	end)

	it("escapes all that rich text would read", function()
		expect(Screen.escape([[<b a="1">'&lt;]])).to.equal("&lt;b a=&quot;1&quot;&gt;&apos;&amp;lt;")
	end)
end
