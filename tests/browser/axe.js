// What axe finds serious or critical, in both themes.
async () => {
  const slight = ({ impact }) => ["minor", "moderate"].includes(impact);
  const rules = Object.fromEntries(axe._audit.rules.filter(slight).map(({ id }) => [id, { enabled: false }]));
  // A theme changes only colours, so the second needs only their rules.
  const runOnly = axe.getRules(["cat.color"]).filter((rule) => rule.enabled).map((rule) => rule.ruleId);
  const faults = [];
  for (const [theme, which] of Object.entries({ light: { rules }, dark: { runOnly } })) {
    document.documentElement.dataset.bsTheme = theme;
    const { violations } = await axe.run({ ...which, preload: false, resultTypes: ["violations"] });
    for (const { id, nodes } of violations)
      faults.push(...nodes.map((node) => `${theme}: ${id}: ${node.html.slice(0, 160)}`));
  }
  return faults;
}
