-- Calls, tables, closures, strings and sorting.
local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end

local function tree(depth) return depth > 0 and { tree(depth - 1), tree(depth - 1) } or {} end

local function round(seed)
    local rows, counts, sum = {}, {}, fib(22) + #tree(11)
    for i = 1, 4000 do
        seed = (seed * 1103 + 12345) % 65521
        rows[i] = { id = seed, name = "row-" .. seed, weight = function() return i / 3 end }
    end
    table.sort(rows, function(a, b) return a.id < b.id end)
    for _, row in ipairs(rows) do
        local key = row.name:gsub("[0-4]+", "_")
        counts[key] = (counts[key] or 0) + row.weight()
    end
    for key, count in pairs(counts) do sum = sum + #key * count end
    return sum
end

local total = 0
for seed = 1, 250 do total = total + round(seed) end
print(total)
