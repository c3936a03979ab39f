--!strict
--- Owns the admin console's line and transcript, for a player who has commands.

local ReplicatedStorage = game:GetService("ReplicatedStorage")
local UserInputService = game:GetService("UserInputService")

local AdminConsole = require(script.Parent.AdminConsole)
local Console = require(ReplicatedStorage.Conductor.Console)
local Screen = require(ReplicatedStorage.Conductor.Screen)
local Theme = require(ReplicatedStorage.Client.UI.Theme)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local TOGGLE_KEY = Enum.KeyCode.F2
local MOST_ENTRIES = 30

local ConsoleController = {}

local isOpen = UIValue.new(false)
local line = UIValue.new("")
local completion = UIValue.new(Console.complete(""))
local entries = UIValue.new({} :: { AdminConsole.Entry })

local function edit(text: string)
	line:set(text)
	completion:set(Console.complete(text))
end

local function setOpen(open: boolean)
	edit(line:get())
	isOpen:set(open)
end

local function submit()
	local sent = line:get()
	if not string.find(sent, "%S") then
		return
	end
	edit("")
	local reply = Console.run(sent)
	local newest = { line = sent, reply = reply.text, succeeded = reply.succeeded }
	entries:set(table.move(entries:get(), 1, MOST_ENTRIES - 1, 2, { newest }))
end

local function onKey(input: InputObject)
	local key, suggestion = input.KeyCode, completion:get().suggestions[1]
	if key == TOGGLE_KEY then
		setOpen(not isOpen:get())
	elseif not isOpen:get() then
		return
	elseif key == Enum.KeyCode.Tab and suggestion then
		edit(suggestion.line)
	elseif key == Enum.KeyCode.Up or key == Enum.KeyCode.Down then
		edit(Console.recall(if key == Enum.KeyCode.Up then -1 else 1, line:get()))
	end
end

function ConsoleController.onInit() end

function ConsoleController.onStart()
	Console.whileAllowed(function()
		local keys = UserInputService.InputBegan:Connect(onKey)
		local unmount = Screen.mount("Console", AdminConsole, {
			isOpen = isOpen,
			line = line,
			completion = completion,
			entries = entries,
			onEdit = edit,
			onSubmit = submit,
			onSetOpen = setOpen,
		}, Theme.layer.console)

		return function()
			keys:Disconnect()
			unmount()
		end
	end)
end

return ConsoleController
