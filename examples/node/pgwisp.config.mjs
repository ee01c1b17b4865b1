export default { init: ["migrations"] };
