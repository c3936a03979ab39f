--!nocheck
local Binder = require(script.Parent)
local withReports = require(script.Parent.Parent["Reports.fixture"])

return function()
	local binder, folder, alive, built, duringNew

	local Class = {}
	Class.__index = Class

	function Class.new(instance)
		built += 1
		local self = setmetatable({ instance = instance, number = built }, Class)
		duringNew(instance)
		alive += 1
		return self
	end

	function Class:Destroy()
		assert(not self.isDestroyed, "destroyed twice")
		self.isDestroyed = true
		alive -= 1
	end

	beforeEach(function()
		alive, built, duringNew = 0, 0, function() end
		binder, folder = Binder.new("Door", Class), Instance.new("Folder")
		folder.Parent = workspace
	end)

	afterEach(function()
		binder:Destroy()
		folder:Destroy()
		expect(alive).to.equal(0)
	end)

	local function part(parent, tag)
		local instance = Instance.new("Part")
		instance:AddTag(tag or "Door")
		instance.Parent = parent
		return instance
	end

	it("builds once for what is tagged in the game, before and after it starts", function()
		local early, outside = part(folder), part(nil)
		binder:Start()
		binder:Start()
		local late = part(folder)
		task.wait()
		expect(binder:Get(early).instance).to.equal(early)
		expect(binder:Get(late).instance).to.equal(late)
		expect(binder:Get(outside)).to.equal(nil)
		expect(`{built} {#binder:GetAll()}`).to.equal("2 2")
	end)

	it("destroys when the tag goes or the instance leaves, and says so first", function()
		local untagged, removed, destroyed, heard = part(folder), part(folder), part(folder), 0
		binder:Start()
		binder:GetClassRemovingSignal():Connect(function(object, instance)
			heard += if object.instance == instance and not object.isDestroyed then 1 else 0
		end)
		untagged:RemoveTag("Door")
		removed.Parent = nil
		destroyed:Destroy()
		task.wait()
		expect(`{alive} {heard}`).to.equal("0 3")
	end)

	it("binds and unbinds at once, and a later event undoes neither", function()
		binder:Start()
		local instance = part(folder, "Other")
		local first = binder:Bind(instance)
		binder:Unbind(instance)
		local second = binder:Bind(instance)
		task.wait()
		expect(first.isDestroyed).to.equal(true)
		expect(binder:Get(instance)).to.equal(second)
		instance:RemoveTag("Door")
		task.wait()
		expect(alive).to.equal(0)
	end)

	it("leaves one object or none when a tag flickers", function()
		binder:Start()
		local instance = part(folder)
		instance:RemoveTag("Door")
		task.wait()
		expect(alive).to.equal(0)
		for _ = 1, 3 do
			instance:RemoveTag("Door")
			instance:AddTag("Door")
		end
		task.wait()
		expect(alive).to.equal(1)
	end)

	it("never lets the result of a slow constructor win over a newer one", function()
		duringNew = function()
			task.wait(if built == 1 then 5 else 1)
		end
		local instance = part(folder)
		binder:Start()
		instance:RemoveTag("Door")
		instance:AddTag("Door")
		task.wait(10)
		expect(`{binder:Get(instance).number} {alive}`).to.equal("2 1")
	end)

	it("destroys what a constructor returns after the binder is destroyed", function()
		duringNew = function()
			task.wait(1)
		end
		part(folder)
		binder:Start()
		binder:Destroy()
		task.wait(2)
		expect(`{built} {alive}`).to.equal("1 0")
	end)

	it("reports a constructor that throws, builds the others, and tries again on a new tag", function()
		withReports(function(reports)
			local broken = part(folder)
			part(folder)
			duringNew = function(instance)
				assert(instance ~= broken or built > 2, "on purpose")
			end
			binder:Start()
			expect(`{#reports} {alive}`).to.equal("1 1")
			binder:Unbind(broken)
			expect(binder:Bind(broken)).to.be.ok()
		end)
	end)

	it("promises an object, and lets go of a promise that is cancelled", function()
		binder:Start()
		local instance, never = part(nil), part(nil)
		local promise, dropped, abandoned = binder:Promise(instance), binder:Promise(script), binder:Promise(never)
		dropped:cancel()
		instance.Parent = folder
		expect(promise:expect()).to.equal(binder:Get(instance))
		expect(binder._waiting[script]).to.equal(nil)
		binder:Destroy()
		expect(abandoned:getStatus()).to.equal("Cancelled")
	end)

	it("searches up and down", function()
		local outer = part(folder)
		local inner = part(part(outer, "Other"))
		binder:Start()
		expect(binder:FindFirstAncestor(inner)).to.equal(binder:Get(outer))
		expect(binder:FindFirstAncestor(outer)).to.equal(nil)
		expect(`{#binder:GetChildren(folder)} {#binder:GetDescendants(folder)}`).to.equal("1 2")
	end)

	it("groups binders whose classes have the methods that are needed", function()
		local windows, window = Binder.new("Window", Class), part(folder, "Window")
		local group = Binder.group({ binder, windows }, { "Destroy" })
		part(folder)
		binder:Start()
		windows:Start()
		expect(group:Get(window)).to.equal(windows:Get(window))
		expect(#group:GetAll()).to.equal(2)
		expect(function()
			Binder.group({ windows }, { "Open" })
		end).to.throw('"Window" has no Open')
		windows:Destroy()
	end)

	it("promises a child, unless its parent is destroyed first", function()
		local arriving, lost = Binder.promiseChild(folder, "Part"), Binder.promiseChild(folder, "Remote")
		local child = part(folder, "Other")
		expect(arriving:expect()).to.equal(child)
		folder:Destroy()
		expect((lost:await())).to.equal(false)
	end)
end
