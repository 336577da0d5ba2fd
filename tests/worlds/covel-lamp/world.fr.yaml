name: La Lampe
summary: Un phare.
tags: [mer, brume]
