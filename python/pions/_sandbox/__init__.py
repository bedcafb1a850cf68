"""Where students' code runs: in this process, or in a confined one."""
