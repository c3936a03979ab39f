--!strict
--- Splits a command line into words. One that starts with `"` runs to the next `"`, spaces included.

export type Word = {
	text: string,
	--- The positions of its first and last byte in the line, with its quotes.
	first: number,
	last: number,
	--- It opens a quote that is never closed.
	isUnfinished: boolean,
}

local Words = {}

--- The most bytes that a line may have.
Words.LONGEST_LINE = 400

function Words.split(line: string): { Word }
	local words = {}
	local first = string.find(line, "%S")
	while first do
		local text, last, isUnfinished
		if string.sub(line, first, first) == '"' then
			local closing = string.find(line, '"', first + 1, true)
			text = string.sub(line, first + 1, if closing then closing - 1 else #line)
			last, isUnfinished = closing or #line, closing == nil
		else
			text = string.match(line, "%S+", first) :: string
			last, isUnfinished = first + #text - 1, false
		end
		table.insert(words, { text = text, first = first, last = last, isUnfinished = isUnfinished })
		first = string.find(line, "%S", last + 1)
	end
	return words
end

--- Whether `text` begins with `prefix`, in any letter case.
function Words.startsWith(text: string, prefix: string): boolean
	return string.lower(string.sub(text, 1, #prefix)) == string.lower(prefix)
end

return table.freeze(Words)
