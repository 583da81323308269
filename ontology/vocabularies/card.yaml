# What every card has, in every vocabulary.
title: {extracted: false, sentence: "{subject} is titled {object}."}
type: {extracted: false, sentence: "{subject} is a kind of {object}."}
alias: {extracted: false, many: true, label: Also called, sentence: "{subject} is also called {object}.", asked_as: [other name, known as, aka]}
status: {extracted: false}
body: {extracted: false, label: Notes, sentence: "The notes on {subject} read: {object}."}
