// What axe finds serious or critical. A theme changes only colours, so the second needs only their rules.
async () => {
  const grave = ({ impact }) => ["serious", "critical"].includes(impact);
  const colours = axe.getRules(["cat.color"]).filter((rule) => rule.enabled).map((rule) => rule.ruleId);
  const faults = [];
  for (const [theme, runOnly] of [["light"], ["dark", colours]]) {
    document.documentElement.dataset.bsTheme = theme;
    const { violations } = await axe.run({ runOnly, preload: false, resultTypes: ["violations"] });
    for (const { id, nodes } of violations.filter(grave))
      faults.push(...nodes.map((node) => `${theme}: ${id}: ${node.html.slice(0, 160)}`));
  }
  return faults;
}
