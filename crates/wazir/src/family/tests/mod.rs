mod formulas;
