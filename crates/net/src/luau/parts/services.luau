--# selene: allow(undefined_variable, unscoped_variables, unused_variable)

local Players = game:GetService("Players")

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local RunService = game:GetService("RunService")
