module.exports = {...require('./pathscope-recorder.js'), ...require('./pathscope-adapters.js')};
