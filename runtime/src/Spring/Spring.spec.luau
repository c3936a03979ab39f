--!nocheck
local Spring = require(script.Parent)

local STEP = 1 / 2000

local function isFinite(number)
	return math.abs(number) < math.huge
end

return function()
	local now

	beforeEach(function()
		now = 0
	end)

	local function clock()
		return now
	end

	--- One step of fourth-order Runge-Kutta.
	local function integrate(body)
		local function pull(position, velocity)
			return body.Speed ^ 2 * (body.Target - position) - 2 * body.Damper * body.Speed * velocity
		end
		local position, v1 = body.Position, body.Velocity
		local a1 = pull(position, v1)
		local v2 = v1 + a1 * STEP / 2
		local a2 = pull(position + v1 * STEP / 2, v2)
		local v3 = v1 + a2 * STEP / 2
		local a3 = pull(position + v2 * STEP / 2, v3)
		local v4 = v1 + a3 * STEP
		local a4 = pull(position + v3 * STEP, v4)
		body.Position += (v1 + 2 * v2 + 2 * v3 + v4) * STEP / 6
		body.Velocity += (a1 + 2 * a2 + 2 * a3 + a4) * STEP / 6
	end

	it("agrees with numerical integration through random changes of every parameter", function()
		local random, spring = Random.new(1), Spring.new(0, clock)
		local body = { Position = 0, Velocity = 0, Target = 0, Speed = 1, Damper = 1 }
		local choices = {
			Position = { -5, 0, 7 },
			Velocity = { -20, 0, 3 },
			Target = { -10, 1, 10 },
			Speed = { 0, 1e-9, 0.5, 4, 30 },
			Damper = { 0, 0.3, 1 - 1e-12, 1, 1 + 1e-12, 1.001, 5 },
		}
		local names = { "Position", "Velocity", "Target", "Speed", "Damper" }
		for _ = 1, 300 do
			local name = names[random:NextInteger(1, #names)]
			local value = choices[name][random:NextInteger(1, #choices[name])]
			spring[name], body[name] = value, value
			local impulse, steps = random:NextNumber(-1, 1), random:NextInteger(1, 200)
			spring:Impulse(impulse)
			body.Velocity += impulse
			for _ = 1, steps do
				integrate(body)
			end
			if steps % 2 == 0 then
				now += steps * STEP
			else
				spring:TimeSkip(steps * STEP)
			end
			expect(spring.p).to.be.near(body.Position, 1e-4)
			expect(spring.v).to.be.near(body.Velocity, 1e-3)
		end
	end)

	it("is finite for extreme inputs", function()
		local extremes = { -1e300, -1, 0, 1e-300, 1e-9, 1, 1e9, 1e300 }
		for _, speed in extremes do
			for _, damper in extremes do
				for _, seconds in extremes do
					local spring = Spring.new(0, clock)
					spring.s, spring.d, spring.t, spring.v = speed, damper, 5, 2
					spring:TimeSkip(seconds)
					expect(isFinite(spring.p) and isFinite(spring.v)).to.equal(true)
				end
			end
		end
	end)

	it("keeps a vector's digits just above critical damping", function()
		local vector, number = Spring.new(Vector3.zero, clock), Spring.new(0, clock)
		vector.Damper, number.Damper = 1 + 1e-7, 1 + 1e-7
		vector.Target, number.Target = Vector3.one, 1
		now = 1
		expect(vector.Position.X).to.be.near(number.Position, 1e-6)
	end)

	it("moves each kind of value as it does a number", function()
		local number = Spring.new(0, clock)
		local size, color, point =
			Spring.new(UDim2.new(), clock), Spring.new(Color3.new(), clock), Spring.new(Vector2.zero, clock)
		number.t, size.t, color.t, point.t = 1, UDim2.new(1, 100, 0, -100), Color3.new(0, 1, 0), Vector2.one
		for _ = 1, 100 do
			now += 0.01
			size.Target = size.Target
		end
		expect(size.p.X.Scale).to.be.near(number.p, 1e-6)
		expect(size.p.Y.Offset).to.equal(math.round(-100 * number.p))
		expect(color.p.G).to.be.near(number.p, 1e-6)
		expect(point.p.Y).to.be.near(number.p, 1e-6)
	end)

	it("refuses misuse, and stays as it was", function()
		local spring = Spring.new(1, clock)
		for key, value in { Target = Vector3.one, Position = 0 / 0, Speed = "fast", Stiffness = 1 } do
			expect(function()
				spring[key] = value
			end).to.throw()
		end
		expect(spring.Position).to.equal(1)
		expect(function()
			Spring.new("text")
		end).to.throw("a spring takes")
	end)

	it("never jumps when a CFrame's target does", function()
		local random, spring = Random.new(2), Spring.cframe(CFrame.identity, clock)
		for _ = 1, 500 do
			now += random:NextNumber(0, 0.2)
			local before = spring.Position
			spring.Target = CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, 7))
				+ random:NextUnitVector()
			expect(spring.Position:FuzzyEq(before, 1e-3)).to.equal(true)
		end
	end)

	it("follows a CFrame through many turns without spinning back, however far it lags", function()
		local spring = Spring.cframe(CFrame.identity, clock)
		spring.Speed = 3
		local last = spring.Position
		for frame = 1, 600 do
			spring.Target = CFrame.new(frame, 0, 0) * CFrame.Angles(0, frame * 0.25, 0)
			now += 1 / 60
			local _, turn = (last:Inverse() * spring.Position):ToEulerAnglesYXZ()
			expect(turn >= 0).to.equal(true)
			last = spring.Position
		end
		spring:TimeSkip(60)
		expect(spring.Position:FuzzyEq(spring.Target, 1e-3)).to.equal(true)
		expect(spring.Target.LookVector:Dot(CFrame.Angles(0, 150, 0).LookVector)).to.be.near(1, 1e-4)
	end)
end
