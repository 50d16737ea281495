# The rover's surroundings, for the simulator: it stands on its charger in the workshop.
map: workshop.yaml
rooms: {garage: {at: [2, 0.6, 0]}}
battery: {initial: 0.8}
drives: {energy: {battery: 8}}
objects: {charger: {rooms: [garage], at: [2, 0.6, 0], charger: true}}
