--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

local IS_RUNNING = RunService:IsRunning()

local NO_SIDE: { any } = table.freeze({}) :: any

--- One kind of message that this side receives.
type Net__Route = {
	name: string,
	--- The bytes of one message, with its id. An unreliable one is always alone in its packet.
	least: number,
	most: number,
	read: (...any) -> ...any,
	deliver: (...any) -> ...any,
	--- Ends a call whose message is refused.
	fail: ((call: number, cause: string) -> ())?,
	warnsOfYield: boolean,
	--- What waits for a listener: for each message its source, the places that it takes, and its values.
	queue: { any },
	first: number,
	last: number,
	arity: number,
	total: number,
	limit: number,
	places: { [any]: number }?,
}

--- Who packets come from: a player, or on a client the server.
type Net__Source = {
	player: Player?,
	hasLeft: boolean,
	quietUntil: number,
	refusals: number,
	event: string?,
	cause: string,
	bytes: number,
	events: number,
	refilledAt: number,
	budgets: { [any]: any },
	calls: { [any]: number },
}

local function newSource(player: Player?): Net__Source
	return {
		player = player,
		hasLeft = false,
		quietUntil = -math.huge,
		refusals = 0,
		event = nil,
		cause = "",
		bytes = BYTES_PER_SECOND,
		events = if player then EVENTS_PER_SECOND else math.huge,
		refilledAt = os.clock(),
		budgets = {},
		calls = {},
	}
end

local reliableRoutes: { Net__Route } = {}

local unreliableRoutes: { Net__Route } = {}

local nobody = newSource(nil)
nobody.hasLeft = true

--- The packet that is being read, and the routes of its remote.
local source, packet, channel = nobody, buffer.create(0), reliableRoutes

--- The message that is being read. Its data begins at `start`, and `cursor` passes that once it is whole.
local current: Net__Route, start, cursor = nil :: any, 0, 0

--- Why the message will not be delivered.
local fault: string? = nil

local side, slot, slots = NO_SIDE, 0, 0

--- The bytes of the message's side values.
local carried = 0

--- Changes when a listener keeps the thread that was reading, and another takes over.
local turn, isReading = 0, false
