# yaml-language-server: $schema=../scenario.schema.json
# A real place: a mapped flat with rooms of any shape, two people and a room to keep out of.
name: flat
map: ../maps/flat.yaml
start: hall

rooms:
  hall: {at: [5.2, 2.6, 0], doors: [kitchen, study, living_room]}
  kitchen: {at: [2.0, 1.9, 3.14]}
  study: {at: [2.4, 4.6, 3.14]}
  living_room: {at: [9.6, 3.4, 0], doors: [bedroom]}
  bedroom: {at: [8.9, 6.6, 1.57]}
  bathroom:
    at: [5.7, 6.4]
    outline: [[4.2, 5.6], [7.2, 5.6], [7.2, 8], [4.2, 8]]
    forbidden: true

battery: {initial: 0.75, drain: 0.003, charge: 0.04, reserve: 0.2}

drives:
  energy: {battery: 8, stimulus: charger}
  curiosity: {rate: 0.15, satisfaction_steps: 12, initial: 2.5, stimulus: window}
  company: {rate: 0.1, satisfaction_steps: 20, initial: 1, stimulus: company}

objects:
  charger: {rooms: [hall], at: [5.0, 0.55, -1.57], charger: true}
  window:
    rooms: [bedroom]
    at: [8.6, 7.4, 1.57]
    portable: false
    outcomes: [{satisfies: [curiosity]}]
  bookshelf:
    rooms: [study]
    at: [1.3, 5.2, 3.14]
    portable: false
    outcomes: [{chance: 0.5, satisfies: [curiosity]}, {chance: 0.5}]

social:
  greet: {satisfies: [company]}

# A person's conduct is used only in training and in the simulator.
others:
  resident: {person: true, start: living_room, conduct: {greet: 4, wait: 1}}
  lodger: {person: true, start: study, conduct: {wait: 1}}

temperament: {mood: 40, surprise: 4}
