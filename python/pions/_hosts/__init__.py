"""Where a runtime lives: in this process, or in a confined one."""
