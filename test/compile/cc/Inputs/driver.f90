use solver
call solve()
end
