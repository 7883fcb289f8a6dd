"""What several analyses share: the register of tables, their shapes, and the names that people see."""
