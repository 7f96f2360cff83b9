! What directives.F90 calls.
      subroutine fixed()
      end
