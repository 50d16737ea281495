# yaml-language-server: $schema=../scenario.schema.json
# A flat whose robot needs energy, play and company, and shares it with two other robots.
name: home
step_seconds: 8
room_size: 3.0
start: hall

rooms:
  hall: {at: [0, 0], doors: [living_room, kitchen]}
  living_room: {at: [3, 0], doors: [study, playroom]}
  study: {at: [6, 0], doors: [bedroom]}
  kitchen: {at: [0, 3], doors: [playroom]}
  playroom: {at: [3, 3]}
  bedroom: {at: [6, 3]}

# Fractions of a full charge. `drain` and `charge` are per step: 22 minutes to empty.
battery: {initial: 0.75, drain: 0.006, charge: 0.06, full: 0.95, reserve: 0.2}

drives:
  energy: {battery: 8, stimulus: charger}   # 8 when the battery is empty
  play: {rate: 0.25, satisfaction_steps: 6, initial: 2.5, stimulus: ball}
  company: {rate: 0.15, satisfaction_steps: 12, initial: 1, stimulus: company}

objects:
  charger: {rooms: [hall], charger: true}
  ball: {rooms: [playroom], shape: sphere, outcomes: [{satisfies: [play]}]}
  blocks:
    rooms: [bedroom]
    shape: cubes
    outcomes:
      - {chance: 0.7, satisfies: [play]}
      - {chance: 0.3, adds: {play: 0.5}}   # the tower falls over
  piano:
    rooms: [study]
    shape: cabinet
    portable: false
    outcomes: [{chance: 0.5, satisfies: [play]}, {chance: 0.5}]

social:
  greet: {satisfies: [company]}
  give: {satisfies: [company]}
  steal: {adds: {company: 1}}
  hit: {adds: {company: 2}}

manners: [greet, give]   # this robot never hits or steals

others:
  pip: {start: living_room, gathers: true, conduct: {greet: 4, give: 1}}
  rex: {start: bedroom, gathers: true, conduct: {greet: 3, wait: 1, steal: 1}}

# Its moods, surprises and grudges last some steps, and it comes to like the toys that work.
temperament: {mood: 40, surprise: 4, anger: 10, liking: 0.1}
